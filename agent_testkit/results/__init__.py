"""Plain result data: what runs, evals and test sessions produce, and reports show."""
