import statistics
from collections import Counter, defaultdict
from math import log2, sqrt

import pytest
import repetition_reference as reference
from conftest import run, run_json, write_jsonl
from pytest import approx
from repetition_reference import CONJUNCTIONS, MODELS, NOUNS, bursty_counts, cdf, df, text_of, tfs_by_word

import kotodb
from kotodb.repetition.compare import katz_compare
from kotodb.repetition.study import katz_study
from kotodb.repetition.word import katz_word


@pytest.fixture(scope="module", params=[(1, 1), (2, 9), (3, 300)], ids=["one", "few", "many"])
def generated(request, tmp_path_factory):
    counts = bursty_counts(*request.param)
    folder = tmp_path_factory.mktemp("generated")
    with kotodb.open(folder / "g.duckdb", create=True) as corpus:
        corpus.load(write_jsonl(folder / "g.jsonl", map(text_of, counts.values())))
        yield corpus, counts


many = pytest.mark.parametrize("generated", [(3, 300)], indirect=True)


def test_document_frequency(generated):
    corpus, counts = generated
    expected = [
        (word, k, tfs.count(k), df(tfs, k), cdf(tfs, k), df(tfs, k + 1) / df(tfs, k))
        for word, tfs in tfs_by_word(counts.values()).items()
        for k in range(1, max(tfs) + 1)
    ]
    rows = corpus.rows("select word, k, ddf, df, cdf, p_repeat from document_frequency where word <> '、'")
    assert sorted(rows) == sorted(expected)


def test_parameters(generated):
    corpus, counts = generated
    rows = {row["word"]: row for row in corpus.query("from katz")}
    for word, tfs in tfs_by_word(counts.values()).items():
        expected = reference.parameters(tfs) | {"cf": cdf(tfs, 1), "df": df(tfs, 1)}
        assert {name: rows[word][name] for name in expected} == approx(expected)


def assert_model_fit(corpus, documents):
    fits = defaultdict(list)
    for row in corpus.query("from model_fit order by k"):
        fits[row["word"], row["model"]].append(row)
    models = reference.all_models(documents)
    assert set(fits) == {(word, model) for word in models for model in MODELS}
    for word, tfs in tfs_by_word(documents).items():
        for model, probability in models[word].items():
            rows, expected = fits[word, model], reference.with_tail(probability)
            assert [row["probability"] for row in rows] == approx(expected, abs=1e-9), (word, model)
            assert [row["expected"] / len(tfs) for row in rows] == approx(expected, abs=1e-9)
            assert [row["observed"] for row in rows] == [*map(tfs.count, range(10)), df(tfs, 10)]


def test_model_fit(generated):
    corpus, counts = generated
    assert_model_fit(corpus, list(counts.values()))


@many
def test_a_subset_is_fitted_as_if_it_were_the_corpus(generated):
    corpus, counts = generated
    openings = [Counter(dict(list(each.items())[:3])) for doc_id, each in counts.items() if doc_id < "d2"]
    assert_model_fit(corpus.subset("doc_id < 'd2'", max_paragraphs=3), openings)


def test_loading_in_parts_fits_the_same_models(make_corpus, tmp_path):
    documents = [{"id": doc_id, "text": text_of(each)} for doc_id, each in bursty_counts(4, 60).items()]
    grown = make_corpus([{"id": "gone", "text": "旅行、" * 30}, *documents[:29:-1]])
    grown.load(write_jsonl(tmp_path / "more.jsonl", documents[:30]))
    grown.remove("gone")
    query = "from model_fit order by all"
    assert grown.rows(query) == make_corpus(documents).rows(query)


def test_identities_on_prose(sample_path):
    with kotodb.open(sample_path) as corpus:
        assert corpus.rows("select word, pos, cdf from document_frequency where k = 1 order by all") == (
            corpus.rows("select word, pos, cf from words order by all")
        )
        assert corpus.rows(
            """select distinct round(sum(probability), 9), count(probability), min(probability) >= 0,
                sum(observed) = (select count(*) from documents)
            from model_fit group by word, pos, model"""
        ) == [(1, 11, True, True)]
        assert corpus.value("select min(probability) from model_fit where model = 'pooled'") > 0


@many
def test_study(generated):
    corpus, counts = generated
    selected = {
        word: tfs
        for word, tfs in tfs_by_word(counts.values()).items()
        if df(tfs, 9) >= 2 and all(df(tfs, k + 1) != df(tfs, k) for k in range(1, 9))
    }
    assert {row["word"] for row in katz_study(corpus, by_word=True)} == set(selected)
    nouns = [tfs for word, tfs in selected.items() if word in NOUNS]
    measures = {f"P({k + 1}|{k})": [df(tfs, k + 1) / df(tfs, k) for tfs in nouns] for k in range(1, 9)}
    measures |= {name: [reference.parameters(tfs)[name] for tfs in nouns] for name in ("decay2", "decay3")}
    rows = [row for row in katz_study(corpus) if row["word_class"] == "content"]
    assert [row["measure"] for row in rows] == list(measures)
    for row, values in zip(rows, measures.values(), strict=True):
        expected = [len(nouns), statistics.mean(values), *statistics.quantiles(values, method="inclusive")]
        assert [row[name] for name in ("words", "mean", "q1", "median", "q3")] == approx(expected)
    triples = list(zip(measures["decay2"], measures["P(3|2)"], measures["decay3"], strict=True))
    assert rows[0]["share_between_decays"] == approx(statistics.mean(sorted(t)[1] == t[1] for t in triples))
    assert rows[0]["share_below_decay3"] == approx(statistics.mean(p < decay3 for _, p, decay3 in triples))


def cluster_variance(savings, place):
    mean, clusters = statistics.mean(savings.values()), Counter()
    for case, saved in savings.items():
        clusters[case[place]] += (saved - mean) / len(savings)
    return sum(total**2 for total in clusters.values()) * len(clusters) / (len(clusters) - 1)


@many
@pytest.mark.parametrize("where", [None, "doc_id < 'd25'"])
def test_compare(generated, where):
    corpus, counts = generated
    counts = {doc_id: each for doc_id, each in counts.items() if not where or doc_id < "d25"}
    fitted = [each for doc_id, each in counts.items() if not reference.is_held_out(doc_id)]
    tested = {doc_id: each for doc_id, each in counts.items() if reference.is_held_out(doc_id)}
    models = reference.all_models(fitted, prior=0.5)
    bands = {"1-4": range(1, 5), "5-29": range(5, 30), "30+": range(30, 999), "5+": range(5, 999)}

    def bits(model, word, k):
        probability = models[word][model]
        return -log2(probability(k) / (1 - probability(0) - probability(1)))

    rows = list(katz_compare(corpus.subset(where)))
    assert {row["band"] for row in rows} == set(bands)
    for row in rows:
        model, candidates = row["model"], {"content": NOUNS, "function": CONJUNCTIONS}[row["word_class"]]
        words = [word for word in candidates if sum(each[word] > 1 for each in fitted) in bands[row["band"]]]
        cases = {(doc, word): each[word] for doc, each in tested.items() for word in words if each[word] > 1}
        costs = {case: bits(model, case[1], k) for case, k in cases.items()}
        savings = {case: bits("katz3", case[1], k) - costs[case] for case, k in cases.items()}
        assert (row["words"], row["cases"]) == (len({word for _, word in cases}), len(cases))
        assert row["bits"] == approx(statistics.mean(costs.values()))
        assert row["bits_saved"] == approx(statistics.mean(savings.values()), abs=1e-7)
        if row["words"] == 1:
            assert row["saved_low"] is None
        else:
            margin = 1.96 * sqrt(cluster_variance(savings, 0) + cluster_variance(savings, 1))
            assert row["saved_high"] - row["bits_saved"] == approx(margin, abs=1e-6)
        observed = Counter(
            (word, min(each[word], 10)) for each in tested.values() for word in words if each[word]
        )
        missed = sum(
            abs(probability * len(tested) - observed[word, k])
            for word in words
            for k, probability in list(enumerate(reference.with_tail(models[word][model])))[1:]
        )
        assert row["ddf_error"] == approx(missed / observed.total())


def test_a_huge_count_costs_finite_bits(make_corpus):
    texts = ["学校、" * (5000 if reference.is_held_out(f"d{number}") else 2) for number in range(1, 7)]
    assert all(0 < row["bits"] < 1e6 for row in katz_compare(make_corpus(texts)))


@pytest.mark.parametrize(
    "scope", [{}, {"where": "doc_id < 'd5' and doc_id <> '$words'", "max_paragraphs": 3}]
)
def test_a_compound_is_modelled_like_a_word_with_its_counts(make_corpus, scope):
    texts = [text_of(each).replace("学校、", "学校、本能寺、") for each in bursty_counts(5, 60).values()]
    corpus = make_corpus([f"{text}\n本能と寺。" for text in texts]).subset(**scope)
    result = katz_word(corpus, "本能寺", "学校", "学校、本能")
    rows = list(result)
    assert [(row["word"], row["pos"]) for row in rows[::55]] == [
        ("本能寺", "phrase"),
        ("学校", "名詞"),
        ("学校、本能", "phrase"),
    ]
    figures = [{**row, "word": None, "pos": None} for row in rows]
    assert figures[:55] == figures[55:110] == figures[110:]
    assert corpus.store.arrow(result.sql).to_pylist() == rows


def test_katz_word_finds_base_forms_and_keeps_the_typed_order(sample_path):
    rows = run_json("katz", "word", sample_path, "食べた", "の", "食べる")
    assert list(dict.fromkeys(row["word"] for row in rows)) == ["食べる", "の"]
    assert [(row["model"], row["k"]) for row in rows[:55]] == [(m, k) for m in MODELS for k in range(11)]
    shown = run("katz", "word", sample_path, "食べた")
    assert "食べる (動詞)" in shown.stdout and "10+" in shown.stdout
    assert "食べた is counted as 食べる" in shown.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["word", "魑魅"], "魑魅 does not occur in the corpus"),
        (["word", "魑魅の寺"], "魑魅の寺 does not occur in the corpus"),
        (["word", "の", "--pos", "動詞"], "の does not occur as 動詞, only as 助詞"),
        (["word", "選手", "--where", "doc_id like 'food%'"], "does not occur in this part"),
        (["compare", "--baseline", "katz"], "there is no model katz"),
    ],
)
def test_messages(sample_path, arguments, message):
    outcome = run("katz", arguments[0], sample_path, *arguments[1:])
    assert outcome.exit_code == 1 and message in outcome.stderr


def test_an_emptied_corpus_has_empty_views(make_corpus):
    corpus = make_corpus(["猫と猫。"])
    corpus.remove("d1")
    for view in "words", "katz", "model_fit", "adaptation", "templates":
        assert corpus.rows(f"from {view}") == []
    assert len(katz_study(corpus)) == len(katz_compare(corpus)) == 0


def test_a_tiny_corpus_is_told_what_it_lacks(make_corpus):
    corpus = make_corpus(["猫が好きだ。"])
    for result in katz_study(corpus), katz_compare(corpus):
        assert len(result) == 0 and "more or longer documents" in result.notes[0]
