"""The built-in bank's templates, installed as `quizwright.templates`."""
