// Induna moderates games played by email.
package main

import (
	"github.com/induna/induna/cmd/app"
	"github.com/induna/induna/cmd/app/builtin"
)

func main() { app.Main(builtin.Games()...) }
