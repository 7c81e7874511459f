// Package config reads a club's settings from induna.toml, and writes that file for a new club.
//
// [Load] returns a [Config] in which every setting has been checked and every default filled in. A mistake is named
// by its setting or its line, and is never quoted, since the line may hold a password. Passwords and certificates are
// read only when [Mail.Account] is called, so most commands work without them.
//
// parse.go has the file's layout and defaults, and each of its tables is checked in a file of its own. A [Draft]
// writes a commented file, and [Earlier] carries an old file's settings into it.
package config
