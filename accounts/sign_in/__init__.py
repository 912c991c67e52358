"""Every way into an account, and the ways to recover one."""
