# The checks that every build gives the same bits. See docs/exactness.md.
