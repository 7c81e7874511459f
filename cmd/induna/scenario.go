package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
)

type scenarioFlag struct {
	Scenario string `aliases:"box" placeholder:"FILE" help:"A scenario file or a table's box, or the name of a built-in one, in place of the usual."`
}

func (s scenarioFlag) read(about engine.About) ([]byte, error) {
	if s.Scenario == "" {
		return about.Scenario, nil
	} else if text, ok := about.Variants[s.Scenario]; ok {
		return text, nil
	}
	text, err := os.ReadFile(s.Scenario)
	if errors.Is(err, fs.ErrNotExist) && about.Variants != nil {
		err = fmt.Errorf("%w; the names built in are %s", err, spelling.List(slices.Sorted(maps.Keys(about.Variants)), "and"))
	}
	if err != nil {
		return nil, fmt.Errorf("reading the scenario: %w", err)
	}
	return []byte(mailer.DecodeText(text)), nil
}
