"""One job on many files: finding them, running it in parallel, and skipping what is already done."""
