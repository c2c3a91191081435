"""Printed quizzes, their records and their marking."""
