// This is Induna with Cattle Raid as its only game.
package main

import (
	"github.com/induna/induna/cmd/app"

	"example.org/raid"
)

func main() { app.Main(raid.Game()) }
