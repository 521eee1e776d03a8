"""Work done in the background: the dispatcher, RQ jobs and mail."""
