"""Hold a result against a baseline, and read and write the baseline's file."""
