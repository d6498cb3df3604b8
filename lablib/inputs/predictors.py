"""X: a table of predictors, its column names, and its cells as numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lablib.inputs.cells import as_array, as_vector, is_missing


def given_names(X: Any) -> list[str] | None:
    """The column names of a data frame, a dict of columns or a named series."""
    if isinstance(X, Mapping) or hasattr(X, "columns"):
        names = list(X if isinstance(X, Mapping) else X.columns)
        return None if names == list(range(len(names))) else [str(name) for name in names]
    name = getattr(X, "name", None)
    return [name] if isinstance(name, str) else None


def read_cells(X: Any) -> tuple[np.ndarray, list[str]]:
    """X as rows × columns, and the columns' names: x1, x2, … if it has none."""
    cells = _stack(X) if isinstance(X, Mapping) else as_array(_floats_if_numeric(X), "X")
    if cells.ndim > 2 or (cells.ndim == 0 and cells.dtype == object):
        raise ValueError(
            f"X must be a dense table of rows and columns, not a {type(X).__name__} "
            f"of shape {getattr(X, 'shape', cells.shape)}."
        )
    if cells.ndim < 2:
        cells = cells.reshape(-1, 1)
    if cells.size == 0:
        raise ValueError(f"X has no {'columns' if len(cells) else 'rows'}.")
    return cells, given_names(X) or [f"x{j + 1}" for j in range(cells.shape[1])]


def _stack(X: Mapping) -> np.ndarray:
    columns: list[np.ndarray] = []
    for name, values in X.items():
        n = len(columns[0]) if columns else None
        columns.append(as_vector([values] if np.isscalar(values) else values, repr(name), n))
    numeric = all(column.dtype.kind in "biuf" for column in columns)
    return np.array(columns, dtype=float if numeric else object).T


def _floats_if_numeric(X: Any) -> Any:
    """A data frame of floats and booleans would otherwise become slow Python objects."""
    types = getattr(X, "dtypes", ()) if hasattr(X, "columns") else ()
    if len(types) and all(isinstance(t, np.dtype) and t.kind in "biuf" for t in types):
        return np.asarray(X, dtype=float)
    return X


def as_floats(cells: np.ndarray, names: Sequence[str]) -> np.ndarray:
    """The cells as float64, with NaN for a missing one."""
    if cells.dtype.kind in "cmM":
        raise ValueError(f"Column {names[0]!r} holds {cells.dtype} values: give real numbers.")
    try:
        return cells.astype(float, copy=False)
    except (TypeError, ValueError):
        rows = enumerate(cells.tolist())
        return np.array([[_number(*cell, i) for cell in zip(row, names)] for i, row in rows])


def _number(cell: Any, name: str, row: int) -> float:
    try:
        return np.nan if is_missing(cell) else float(cell)
    except (TypeError, ValueError):
        raise ValueError(
            f"Column {name!r} must be numeric, but row {row} (counting from 0) holds {cell!r}: "
            "correct it, or code a category as 0/1 columns (NaiveBayes takes `categorical=`)."
        ) from None


def surely_finite(values: np.ndarray) -> bool:
    """One fast pass: NaN, infinity and numbers too large to square all spoil a sum of squares."""
    flat = values.ravel(order="K")
    return bool(np.einsum("i,i", flat, flat) < 1e306)  # a dot product would leave threads spinning


def require_finite(X: np.ndarray, names: Sequence[str], allow_missing: bool = False) -> None:
    bad = np.isinf(X) if allow_missing else ~np.isfinite(X)
    if bad.any():
        i, j = np.argwhere(bad)[0]
        what = "a missing value (NaN)" if np.isnan(X[i, j]) else "an infinite value"
        raise ValueError(
            f"Column {names[j]!r} has {what} in row {i} (counting from 0): "
            "drop that row or fill it in."
        )


def training_numbers(
    cells: np.ndarray, names: Sequence[str], allow_missing: bool = False
) -> np.ndarray:
    """The cells as finite numbers whose squares a float64 can sum."""
    if cells.dtype.kind in "biu" or cells.dtype in (np.float16, np.float32):
        require_finite(cells, names, allow_missing)
        return cells  # a float64 copy could take several times the memory
    X = as_floats(cells, names)
    if not surely_finite(X):
        require_finite(X, names, allow_missing)
        for name, column in zip(names, X.T):
            if not surely_finite(np.nan_to_num(column)):
                raise ValueError(f"Column {name!r} is too large to square: use larger units.")
    return X


def read_numbers(values: Any, what: str, n: int | None = None) -> np.ndarray:
    """One finite number a row: scores, probabilities or weights."""
    column = as_floats(as_vector(values, what, n)[:, None], [what])
    if not surely_finite(column):
        require_finite(column, [what])
    return column[:, 0]
