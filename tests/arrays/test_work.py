"""Jobs on the thread pool."""

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from labtools.arrays.work import in_parallel


def blas_threads(_=None):
    return {found["num_threads"] for found in threadpool_info() if found["user_api"] == "blas"}


@pytest.mark.parametrize("jobs", [1, 3])
def test_blas_has_one_thread_during_a_job_and_its_own_number_after(jobs):
    with threadpool_limits(2, user_api="blas"):
        before = blas_threads()
        assert all(found <= {1} for found in in_parallel(blas_threads, range(jobs), "Counting"))
        assert blas_threads() == before
