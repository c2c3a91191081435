"""Printed quizzes: dealing versions, the record, the paper, and marking."""
