-- substring is the longest string of the class.
create table if not exists _substring_classes (
    substring varchar, min_length integer, cf integer,
    df1 integer, df2 integer, df3 integer, df4 integer, df5 integer, df6 integer, df7 integer, df8 integer,
    df9 integer
);

-- uses counts the times that the split chose the piece; documents is N when it was made.
create table if not exists _substring_pieces (
    substring varchar, uses integer, documents integer, is_new_word boolean, cf integer,
    df1 integer, df2 integer, df3 integer, df4 integer, df5 integer, df6 integer, df7 integer, df8 integer,
    df9 integer
);
