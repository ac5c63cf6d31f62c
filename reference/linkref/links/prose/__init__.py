"""What the `prose` profile adds to the standard (docs/spec-prose.md). Start with profile.py."""
