// An embed asks for this, to learn whether the app is on its host.
