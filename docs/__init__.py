"""The pages of the spec, installed as linkproof_docs so that the harness can read the rules from them."""
