"""What serves the course: the lessons' exercises and figures, a learner's own data, and the classroom."""
