"""The document chain: files to sections, mentions, bundles and relations."""
