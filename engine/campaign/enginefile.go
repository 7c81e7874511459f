package campaign

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/engine/tomlfile"
)

// Engine is an engine file: how a program is run, and what its files are called. docs/host/engines.md explains each key.
type Engine struct {
	Title string `toml:"title"`
	// Dialect is Atlantis for that program and its descendants, and otherwise empty.
	Dialect string `toml:"dialect"`

	// Run works out a turn. New makes a world, and is given NewInput to read.
	Run      [][]string        `toml:"run"`
	New      [][]string        `toml:"new"`
	NewInput string            `toml:"new_input"`
	Env      map[string]string `toml:"env"`
	Rename   map[string]string `toml:"rename"`

	// Check looks over one seat's orders, beside those of the world's files that CheckFiles match.
	Check      []string `toml:"check"`
	CheckFiles []string `toml:"check_files"`

	// These are patterns for the names of files.
	Orders    string   `toml:"orders"`
	Reports   []string `toml:"reports"`
	Turnsheet string   `toml:"turnsheet"`
	News      []string `toml:"news"`
	Master    []string `toml:"master"`
	Join      string   `toml:"join"`
	Out       string   `toml:"out"`
	Over      string   `toml:"over"`

	// These are regular expressions. Begin and End match the first and last lines of orders that are pasted in a letter.
	Begin   string   `toml:"begin"`
	End     string   `toml:"end"`
	Secrets []string `toml:"secrets"`

	// These limit all of a turn's commands together.
	Seconds  int `toml:"seconds"`
	MemoryMB int `toml:"memory_mb"`
	OutputMB int `toml:"output_mb"`

	patterns   []filePattern
	begin, end *regexp.Regexp
	secrets    []*regexp.Regexp
}

var engineKeys = strings.Fields(`title dialect run new new_input env rename check check_files orders reports turnsheet
	news master join out over begin end secrets seconds memory_mb output_mb`)

// MostEngineBytes is far more than any engine file needs.
const MostEngineBytes = 64 << 10

// ReadEngine reads an engine file. Its error names each mistake, by line.
func ReadEngine(text []byte) (*Engine, error) {
	if len(text) > MostEngineBytes {
		return nil, fmt.Errorf("an engine file can have at most %s", spelling.Size(MostEngineBytes))
	}
	e := &Engine{Seconds: 600, MemoryMB: 2048, OutputMB: 1024}
	f, err := tomlfile.Read(text, e, engineKeys)
	if err != nil {
		return nil, err
	}
	for _, key := range []string{"title", "run", "orders", "reports"} {
		f.Require(key)
	}
	f.Optional(e.Seconds, 1, 86400, "seconds")
	f.Optional(e.MemoryMB, 16, 1<<20, "memory_mb")
	f.Optional(e.OutputMB, 1, 1<<16, "output_mb")
	if e.Dialect != "" && e.Dialect != Atlantis {
		f.Fault(tomlfile.Path{"dialect"}, "the only dialect is %q", Atlantis)
	}
	e.checkCommands(f)
	e.compilePatterns(f)
	e.compileExpressions(f)
	return e, f.Err()
}

var placeholder = regexp.MustCompile(`\{[a-z]+(?::\d+)?\}`)

var commandPlaceholders = []string{"{program}", "{induna}", "{folder}", "{turn}", "{seed}"}

func (e *Engine) checkCommands(f *tomlfile.File) {
	if f.Has("run") && len(e.Run) == 0 {
		f.Fault(tomlfile.Path{"run"}, "run needs at least one command")
	}
	for key, commands := range map[string][][]string{"run": e.Run, "new": e.New} {
		for _, command := range commands {
			checkCommand(f, key, command, commandPlaceholders)
		}
	}
	if f.Has("check") {
		checkCommand(f, "check", e.Check, []string{"{program}", "{induna}", "{folder}", "{turn}", "{orders}", "{findings}"})
	}
	for from, to := range e.Rename {
		if !fs.ValidPath(from) || !fs.ValidPath(to) {
			f.Fault(tomlfile.Path{"rename", from}, "both names must be of files within the world")
		}
	}
}

// checkCommand lets other braces pass, since a script may be given as an argument.
func checkCommand(f *tomlfile.File, key string, command, allowed []string) {
	if len(command) == 0 || command[0] == "" {
		f.Fault(tomlfile.Path{key}, "each command in %s must start with a program", key)
	}
	for _, word := range command {
		if placeholder.FindString(word) == word && word != "" && !slices.Contains(allowed, word) {
			f.Fault(tomlfile.Path{key}, "%s cannot be used in %s, which takes %s", word, key, spelling.List(allowed, "and"))
		}
	}
}

func (e *Engine) compileExpressions(f *tomlfile.File) {
	compile := func(key, expression string) *regexp.Regexp {
		compiled, err := regexp.Compile("(?i)" + expression)
		if err != nil {
			f.Fault(tomlfile.Path{key}, "%s is not a regular expression: %v", key, err)
		}
		return compiled
	}
	if (e.Begin == "") != (e.End == "") {
		f.Fault(tomlfile.Path{"begin"}, "begin and end must be given together")
	}
	if e.Begin != "" {
		e.begin = compile("begin", e.Begin)
		e.end = compile("end", e.End)
	}
	for _, expression := range e.Secrets {
		secret := compile("secrets", expression)
		if secret != nil && secret.NumSubexp() == 0 {
			f.Fault(tomlfile.Path{"secrets"}, "each of the secrets needs brackets round the part that is to be withheld")
		}
		e.secrets = append(e.secrets, secret)
	}
}

// Begins reports whether a line, with no space round it, is the first of some orders. Ends does so for the last.
func (e *Engine) Begins(line string) bool { return e.begin != nil && e.begin.MatchString(line) }

// Ends is the counterpart of Begins.
func (e *Engine) Ends(line string) bool { return e.end != nil && e.end.MatchString(line) }

// SecretPatterns each match a password, as their last group.
func (e *Engine) SecretPatterns() []*regexp.Regexp { return e.secrets }

// MakesSeats reports whether the program can be told to make a new position.
func (e *Engine) MakesSeats() bool { return e.Join != "" || e.Dialect == Atlantis }

// NeedsProgram reports whether the host must say where the program is.
func (e *Engine) NeedsProgram() bool {
	words := slices.Concat(slices.Concat(e.Run...), slices.Concat(e.New...), e.Check)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, "{program}") })
}

//go:embed engines/*.toml
var builtIn embed.FS

// BuiltInEngines names the engine files that come with Induna.
func BuiltInEngines() []string { return []string{Atlantis, "far-horizons", "traders"} }

// BuiltInEngine returns the text of one, if there is one of that name.
func BuiltInEngine(name string) (text []byte, found bool) {
	text, err := builtIn.ReadFile("engines/" + strings.ToLower(name) + ".toml")
	return text, err == nil
}
