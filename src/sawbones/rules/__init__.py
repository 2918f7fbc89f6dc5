"""The chapter as pure functions: no file, no wall clock, no dice but those handed in."""
