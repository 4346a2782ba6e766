"""Where a site's files are kept: a folder or a bucket, behind one interface."""
