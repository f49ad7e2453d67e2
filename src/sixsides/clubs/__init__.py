"""Classes and clubs: their members, tasks and tournaments."""
