package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// ScenarioFlag is the flag --scenario, for a command to embed.
type ScenarioFlag struct {
	Scenario string `aliases:"box" placeholder:"FILE" help:"A scenario file or a table's box, or the name of a built-in one, in place of the usual."`
}

// Read returns the scenario that the flag names, or the usual one if it was not given.
func (s ScenarioFlag) Read(about engine.About) ([]byte, error) {
	if s.Scenario == "" {
		return about.Scenario, nil
	}
	if text, ok := about.Variants[s.Scenario]; ok {
		return text, nil
	}
	text, err := os.ReadFile(s.Scenario)
	if errors.Is(err, fs.ErrNotExist) && about.Variants != nil {
		err = fmt.Errorf("%w; the names built in are %s", err, spelling.List(slices.Sorted(maps.Keys(about.Variants)), "and"))
	}
	if err != nil {
		return nil, fmt.Errorf("reading the scenario: %w", err)
	}
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil || !utf8.Valid(text) {
		return nil, fmt.Errorf("the scenario %s is not UTF-8 text; save it again as UTF-8", s.Scenario)
	}
	// Text that was pasted from a web page has no-break spaces, which TOML does not take for spaces.
	return bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" ")), nil
}
