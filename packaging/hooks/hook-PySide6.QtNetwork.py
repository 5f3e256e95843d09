"""Collects nothing. We use only local sockets, which need no plugins and no OpenSSL."""
