"""What differs between two versions of a set of files, by meaning."""
