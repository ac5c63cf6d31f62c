"""What every stage speaks of: cases, replies, operations and rules. It imports no stage."""
