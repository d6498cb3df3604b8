"""y: labels of any kind, as sorted classes and each row's position among them."""

from typing import Any

import numpy as np

from lablib.inputs.cells import as_vector, listing, missing_cells


def encode(values: np.ndarray, what: str) -> tuple[np.ndarray, np.ndarray]:
    """The sorted distinct values, and codes such that `values == distinct[codes]`."""
    if values.dtype == object:
        cells = values.tolist()
        try:
            code_of = {value: code for code, value in enumerate(sorted(set(cells)))}
        except TypeError:
            raise ValueError(f"{what} mixes text and numbers: use one kind of label.") from None
        return np.array(list(code_of)), np.fromiter(map(code_of.get, cells), np.intp, len(cells))
    if values.dtype.kind in "biu" and values.min() >= 0 and values.max() < 1000:
        codes = values.astype(np.intp, copy=False)  # small whole numbers: count, do not sort
        seen = np.bincount(codes) > 0
        distinct = seen.nonzero()[0].astype(values.dtype)
        return distinct, codes if len(distinct) == len(seen) else (np.cumsum(seen) - 1)[codes]
    distinct = np.unique(values)
    return distinct, np.searchsorted(distinct, values)


def read_labels(y: Any, n: int | None = None, what: str = "y") -> tuple[np.ndarray, np.ndarray]:
    """The classes in sorted order, and each row's class as 0, 1, …, K − 1."""
    labels = as_vector(y, what, n)
    if labels.dtype.kind not in "biu":
        missing = ~np.isfinite(labels) if labels.dtype.kind == "f" else missing_cells(labels)
        if missing.any():
            raise ValueError(
                f"{what} has a missing label in row {missing.argmax()} (counting from 0): "
                "drop that row or fill it in."
            )
    classes, codes = encode(labels, what)
    if len(classes) > 10 and _has_decimals(classes):
        raise ValueError(
            f"{what} holds {len(classes)} different decimal numbers, "
            "which look like measurements or probabilities, not class labels."
        )
    return classes, codes


def _has_decimals(classes: np.ndarray) -> bool:
    return classes.dtype.kind == "f" and bool((classes % 1).any())


def read_classes(y: Any, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Labels to learn from: at least two classes."""
    classes, codes = read_labels(y, n)
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {listing(classes)}: a classifier needs two.")
    return classes, codes


def read_label_pair(y_true: Any, y_pred: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The classes found in either, and the codes of both."""
    true_classes, truth = read_labels(y_true, what="y_true")
    predicted_classes, predicted = read_labels(y_pred, len(truth), "y_pred")
    if (true_classes.dtype.kind in "biuf") != (predicted_classes.dtype.kind in "biuf"):
        raise ValueError(
            f"y_true holds {listing(true_classes)} but y_pred holds {listing(predicted_classes)}: "
            "give both the same kind of label."
        )
    if _has_decimals(predicted_classes) and not _has_decimals(true_classes):
        raise ValueError("y_pred holds decimals, not labels: compare it with a threshold first.")
    classes = np.union1d(true_classes, predicted_classes)
    return (
        classes,
        np.searchsorted(classes, true_classes)[truth],
        np.searchsorted(classes, predicted_classes)[predicted],
    )


def positive_class(classes: np.ndarray, positive: Any) -> Any:
    """The class asked for; by default the later of two, so 1, True or "yes"."""
    labels = classes.tolist()
    if len(labels) > 2:
        raise ValueError(
            f"This measure is for two classes, but there are {len(labels)}: {listing(labels)}. "
            "Compare one with the rest, as in `y == label`."
        )
    if positive is not None:
        if len(labels) == 2 and positive not in labels:
            raise ValueError(f"positive={positive!r} is not one of {listing(labels)}.")
        return positive
    if len(labels) == 2:
        return labels[1]
    if labels[0] in (0, 1):
        return type(labels[0])(1)
    raise ValueError(
        f"There is only one class, {listing(labels)}, not both: say which is `positive=`."
    )


def is_class(classes: np.ndarray, codes: np.ndarray, label: Any) -> np.ndarray:
    """True for the rows of that class."""
    labels = classes.tolist()
    return codes == (labels.index(label) if label in labels else -1)
