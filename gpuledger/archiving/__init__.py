"""Moving a log's start into an archive, a segment at a time, and giving back the disk that it took."""
