"""Cases and replies to a Result: selecting, asking, matching, scoring and diagnosing."""
