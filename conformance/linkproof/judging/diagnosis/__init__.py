"""What went wrong in a failure, and at what. causes.py groups failures by it."""
