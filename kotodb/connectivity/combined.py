"""The combined method: fitted on the staged corpus, and applied to staged pairs."""

from dataclasses import asdict

import numpy as np
import pyarrow as pa

from kotodb.connectivity.bags import Bags, read_bags
from kotodb.connectivity.evidence import Evidence, measure
from kotodb.connectivity.lexicon import Keep, Lexicon, fit_lexicon, load_lexicon
from kotodb.connectivity.network import Network, fit_network
from kotodb.database import Database

# The sparse matrices live outside DuckDB, and cannot spill.
_MOST_COUNTED_TOKENS = 12_000_000


def fit_combined(db: Database, keep: Keep, within_document: bool) -> None:
    """The lexicon comes from the counted documents, and the network from `connect_pairs`, which are not."""
    bags = read_bags(db, db.value("connectivity/units_that_fit", tokens=_MOST_COUNTED_TOKENS))
    fit_lexicon(db, keep, bags, within_document)
    del bags
    tuning = PairEvidence(db)
    network = fit_network(tuning.evidence, tuning.labels())
    parts = {name: values.ravel() for name, values in asdict(network).items()}
    with db.store.exposing(_parts=pa.table({"part": list(parts), "weights": list(parts.values())})):
        keep("_connect_network", "select * from _parts")


class PairEvidence:
    """The evidence on each of `connect_pairs`, in order."""

    def __init__(self, db: Database) -> None:
        self._db = db
        pairs = db.arrow("select pair, first_unit, second_unit from connect_pairs order by pair")
        self._pairs, first, second = (column.to_numpy() for column in pairs.columns)
        self._bags: Bags = read_bags(db, int(np.max([first, second], initial=0)) + 1)
        self._lexicon: Lexicon = load_lexicon(db, self._bags)
        self._sides = first, second
        self.evidence: Evidence = measure(self._bags, self._lexicon, first, second, db.store.resources.jobs)

    def labels(self) -> np.ndarray:
        return self._db.arrow("select label from connect_pairs order by pair")["label"].to_numpy()

    def scores(self) -> pa.Table:
        """Rows for `connect_scores`. A pair with a blank side has none."""
        probabilities = self._network().probabilities(self.evidence)
        rows = pa.table(
            {"method": pa.repeat("combined", len(self._pairs)), "pair": self._pairs, "score": probabilities}
        )
        return rows.filter((self._bags.lengths[np.array(self._sides)] > 0).all(axis=0))

    def add_reasons(self) -> None:
        """Fills `connect_reasons` for the only pair."""
        store = self._db.store
        for driver, share in self._network().contributions(self.evidence).items():
            store.execute("insert into connect_reasons values ('driver', ?, null, ?)", [driver, share])
        columns = np.intersect1d(*(self._bags.matrix[side].indices for side in self._sides))
        with store.exposing(
            _shared=pa.table({"key": self._bags.keys[columns], "gain": self._lexicon.gain[columns]})
        ):
            store.execute(
                """insert into connect_reasons
                select distinct 'repeated word', null, feature, gain
                from _shared inner join connect_form_features using (key)
                where family in ('content', 'other') and gain > 1"""
            )

    def _network(self) -> Network:
        return Network(
            **{part: np.array(weights) for part, weights in self._db.rows("from _connect_network")}
        )
