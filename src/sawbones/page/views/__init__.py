"""What each screen and dialog shows, worked out for templates that only lay it out."""
