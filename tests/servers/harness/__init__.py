"""What the tests and benchmarks drive Lotse with. Only `matrix_user` needs more than the standard library."""
