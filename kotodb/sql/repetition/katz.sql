-- One row for each word, with the parameters of the Poisson, Katz and Xu models. A parameter that the
-- counts leave undefined is NULL.
--
-- poisson_rate: cf/N, the mean number of occurrences in a document.
-- alpha: df(1)/N, the chance that a document has the word.
-- gamma: df(2)/df(1), the chance that a document with the word repeats it.
-- beta: cdf(3)/df(2), the mean number of occurrences after the second; NULL if no document has two.
-- decay2: cdf(2)/cf, the two-parameter model's P(k+1|k) for every k from 1.
-- decay3: cdf(3)/cdf(2), the three-parameter model's P(k+1|k) for every k from 2; NULL if beta is.
-- xu_head: df(3)/df(2), the xu model's P(3|2); NULL if no document has two occurrences.
-- xu_tail: cdf(4)/cdf(3), which the xu model's P(k+1|k) approaches; NULL if no document has three.
select word, pos, cf, df1 as df, poisson_rate, alpha, gamma, beta, decay2, decay3, xu_head, xu_tail
from _parameters
