"""Each speed figure beside what it is measured against. Run `python -m benchmarks`."""
