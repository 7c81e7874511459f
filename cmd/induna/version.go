package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/induna/induna/cmd/internal/games"
)

type versionCommand struct{}

func (versionCommand) Run() error {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		version = build.Main.Version
	}
	text := fmt.Sprintf("induna %s, built with %s for %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	for _, rules := range games.All() {
		about := rules.About()
		text += fmt.Sprintf("%s: %s, rules version %d\n", about.Name, about.Title, about.Version)
	}
	_, err := fmt.Print(text)
	return err
}
