"""The built-in bank's answer keys, installed as `quizwright.answer_keys`."""
