"""What each call does. A call takes and gives plain JSON, and knows nothing of the wire."""
