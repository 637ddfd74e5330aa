"""What the report says of words, repetition and connectivity. The analyses do the counting."""

from kotodb.charts import connectivity, repetition
from kotodb.charts.chart import RED, labelled
from kotodb.charts.words import bars, columns, network
from kotodb.connectivity import connect_evaluate
from kotodb.database import Database
from kotodb.repetition.compare import katz_compare
from kotodb.repetition.study import katz_study
from kotodb.report.topic import Topic, command_line
from kotodb.word_list import words

_RANKED = 20
_NETWORK = {"links": 72, "degree": 4}
_NETWORK_WORDS = 130
_NOUNS_ONLY = "Only nouns are shown, without numerals and stop words."


def overview(db: Database) -> Topic:
    topic = Topic("overview", "Overview", command_line(db, "info"))
    topic.missing = (
        f"There are no words yet: add documents with `{command_line(db, 'load', 'FILE', scoped=False)}`."
    )
    if lengths := list(db.query("report/lengths")):
        tags = list(db.query("report/parts_of_speech"))
        topic.charts = [
            columns(
                "Length of documents",
                "Documents by their number of tokens; each bar reaches to twice its label.",
                lengths,
                "tokens, from",
            ),
            bars("Parts of speech", "Tokens of the commonest parts of speech.", tags, "tokens", "tokens"),
        ]
    return topic


def top_words(db: Database, documents: int) -> Topic:
    topic = Topic("words", "Top and bursty words", command_line(db, "words", "--class", "content"))
    topic.missing = "There is no noun to rank."
    if not (frequent := labelled(list(words(db, word_class="content", top=_RANKED)), "cf", "df")):
        return topic
    fewest = min(documents, max(3, documents // 200))
    ranked = words(db, word_class="content", sort="burstiness", at_least={"df": fewest}, top=_RANKED)
    bursty = labelled(
        [row for row in ranked if row["cf"] > row["df"]], "burstiness", "adaptation", "cf", "df"
    )
    topic.notes = [_NOUNS_ONLY]
    topic.charts = [bars("Top words", "The nouns that occur most often.", frequent, "cf", "occurrences")]
    among = f"of those in {fewest:,} or more documents"
    if bursty:
        caption = f"The nouns that a document repeats most once it uses them, {among}."
        axis = "occurrences in a document that has the word"
        topic.charts.append(bars("Bursty words", caption, bursty, "burstiness", axis, RED))
    else:
        topic.notes.append(f"No noun is bursty: {among}, none occurs twice in one.")
    return topic


def cooccurrence(db: Database) -> Topic:
    topic = Topic("network", "Co-occurrence", command_line(db, "collocates", "WORD", "--context", "sentence"))
    topic.missing = "No two common nouns share more than one sentence. Use more or longer documents."
    nouns = [row["word"] for row in words(db, word_class="content", top=_NETWORK_WORDS)]
    if links := list(db.query("report/network", words=nouns, **_NETWORK)):
        caption = (
            f"Of the {len(nouns)} commonest nouns, those that share sentences most: thicker lines have "
            "higher Jaccard coefficients, larger circles more sentences, and colours mark close groups."
        )
        topic.charts, topic.columns = [network("Words that occur together", caption, links)], 1
        topic.notes = [_NOUNS_ONLY]
    return topic


def hattori(db: Database) -> Topic:
    study = katz_study(db)
    charts = repetition.hattori_figures(study, katz_study(db, by_word=True)) if len(study) else []
    return Topic("repetition", "Repetition", command_line(db, "katz study"), charts, study.notes)


def comparison(db: Database) -> Topic:
    result = katz_compare(db)
    charts = repetition.model_comparison(row for row in result if row["word_class"] != "other")
    topic = Topic("models", "Models compared", command_line(db, "katz compare"), charts, result.notes)
    if charts:
        topic.notes.append(
            "Each model is fitted to half of the documents and tested on the rest. The command adds the "
            "Poisson model and the other words."
        )
    elif len(result):
        topic.missing = "No content or function word is repeated in both halves of the corpus."
    return topic


def connected_sentences(db: Database) -> Topic:
    train = command_line(db, "connect train", scoped=False)
    topic = Topic("connectivity", "Connectivity", command_line(db, "connect evaluate", scoped=False))
    if not db.store.value("select count(*) from builds where name = 'connect train'"):
        topic.command = train
        topic.missing = f"No model has been trained. Run `{train}`, then write the report again."
        return topic
    result = connect_evaluate(db)
    topic.charts = [
        connectivity.accuracy(result),
        *(chart for method in result for chart in connectivity.method_charts(db, method)),
    ]
    topic.notes = [note.replace(db.store.name, db.store.path.name) for note in result.notes]
    if db.scope:
        topic.notes.append("The model and its test cover the whole corpus, not just the part chosen here.")
    return topic
