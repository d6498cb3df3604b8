import numpy as np
from numpy.testing import assert_allclose

from lablib.display import trace_boundary


def test_a_boundary_in_two_pieces_is_traced_with_a_gap_between_them():
    x, y = trace_boundary(lambda points: points[:, 0] ** 2, (-2, 2), (0, 5), level=1).T
    (gap,) = np.flatnonzero(np.isnan(x))
    assert_allclose(np.abs(np.delete(x, gap)), 1, atol=1e-3)
    assert x[gap - 1] * x[gap + 1] < 0
    assert (np.nanmin(y), np.nanmax(y)) == (0, 5)


def test_a_boundary_out_of_sight_has_no_points():
    assert trace_boundary(lambda points: points[:, 0] - 9, (-2, 2), (0, 5)).shape == (0, 2)
