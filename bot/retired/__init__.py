"""What a release offered and the bot no longer uses. It stays for programs that do."""
