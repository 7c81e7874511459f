package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker in a release's build.
var release string

type versionCommand struct{}

func (versionCommand) Run(program Program) error {
	version := release
	if build, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(version, build.Main.Version)
	}
	text := fmt.Sprintf("induna %s, built with %s for %s/%s\n",
		cmp.Or(version, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	for _, rules := range program.Rules {
		about := rules.About()
		text += fmt.Sprintf("%s: %s, rules version %d\n", about.Name, about.Title, about.Version)
	}
	_, err := fmt.Print(text)
	return err
}
