"""The staged sentences as rows of a sparse matrix of features."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from kotodb.database import Database

# The runs of tokens that show how a sentence opens (しかし, この + noun) and ends (のである。).
_EDGES = {"surface": (1, 2, -1, -2, -3, -4), "shape": (1, 2, 3, 4, -3)}
_MIXER = np.uint64(0x9E3779B97F4A7C15)
FAMILIES = ("content", "other", "kanji", "tag", "edge")


@dataclass(frozen=True)
class Bags:
    matrix: sparse.csr_array
    """1 where a unit has a feature. The order of the columns does not depend on private ids."""
    keys: np.ndarray
    families: np.ndarray
    """Each column's place in FAMILIES."""
    lengths: np.ndarray
    earliest_year: np.ndarray
    latest_year: np.ndarray
    """NaN where a unit names no year."""

    def among(self, *families: str) -> np.ndarray:
        """Marks the columns of these families."""
        return np.isin(self.families, [FAMILIES.index(family) for family in families])


def read_bags(db: Database, units: int) -> Bags:
    """The units below this number."""
    forms, starts = _read_tokens(db, units)
    uses = np.bincount(forms, minlength=1)
    size = len(uses)
    with db.store.exposing(connect_used_forms=pa.table({"form_id": np.flatnonzero(uses)})):
        db.materialize("connect_form_features", "connectivity/form_features")
    rows = db.arrow(
        "select form_id, key, list_position($families, family) - 1 from connect_form_features "
        "where list_contains($families, family)",
        families=list(FAMILIES),
    )
    form_id, key, family = (column.to_numpy() for column in rows.columns)

    keys, first, columns = np.unique(key, return_index=True, return_inverse=True)
    of_form = _indicator(form_id, columns, (size, len(keys)))
    of_tokens = sparse.csr_array((np.ones(len(forms), np.float32), forms, starts), (units, size)) @ of_form
    edge_keys, of_edges = _edges(db, forms, starts, size)
    matrix = sparse.hstack([of_tokens, of_edges], format="csr")
    matrix.data[:] = 1

    year_of = np.full(size, np.nan, np.float32)
    for form, year in db.rows("connectivity/years"):
        year_of[form] = year
    dated = np.flatnonzero(~np.isnan(year_of)[forms])
    earliest, latest = np.full((2, units), np.nan)
    for extreme, years in ((np.fmin, earliest), (np.fmax, latest)):
        extreme.at(years, np.searchsorted(starts, dated, "right") - 1, year_of[forms[dated]])
    families = np.r_[family[first], np.full(len(edge_keys), FAMILIES.index("edge"))]
    return Bags(matrix, np.r_[keys, edge_keys], families, np.diff(starts), earliest, latest)


def _read_tokens(db: Database, units: int) -> tuple[np.ndarray, np.ndarray]:
    """Every token's form in reading order, and where each unit starts."""
    tokens = db.arrow(
        "select unit * 4294967296 + position, form_id "
        "from connect_tokens inner join connect_units using (doc, sentence) where unit < $units",
        units=units,
    )
    places, forms = (column.to_numpy() for column in tokens.columns)
    order = np.argsort(places, kind="stable")  # long runs are in order already, which SQL's sort ignores
    return forms[order], np.searchsorted(places[order], np.arange(units + 1) << 32).astype(np.int32)


def _edges(
    db: Database, forms: np.ndarray, starts: np.ndarray, size: int
) -> tuple[np.ndarray, sparse.csr_array]:
    lengths = np.diff(starts)
    runs: list[np.ndarray] = []
    for family, spans in _EDGES.items():
        rows = db.arrow("select form_id, key from connect_form_features where family = $name", name=family)
        key_of = np.zeros(size, np.uint64)
        key_of[rows["form_id"].to_numpy()] = rows["key"].to_numpy()
        for span in spans:
            run = np.full(len(lengths), len(runs) + 1, np.uint64)
            for step in range(abs(span)):
                reached = np.flatnonzero(lengths > step)
                run *= _MIXER
                run[reached] += key_of[
                    forms[starts[reached] + step if span > 0 else starts[reached + 1] - 1 - step]
                ]
            runs.append(run)
    encoded = pa.array(np.column_stack(runs).ravel()).dictionary_encode()
    keys, ranks = np.unique(encoded.dictionary.to_numpy(), return_inverse=True)
    owners = np.arange(len(lengths)).repeat(len(runs))
    return keys, _indicator(owners, ranks[encoded.indices.to_numpy()], (len(lengths), len(keys)))


def _indicator(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    cells = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), np.float32), cells), shape)
