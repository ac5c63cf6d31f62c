"""The search for inputs on which a target's time grows faster than their length."""
