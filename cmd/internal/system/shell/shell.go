// Package shell writes the commands that the program advises, so that they can be pasted.
//
// Most code does not know how the host named the club. Its errors and hints put a
// command in backticks, after a colon and with no full stop:
//
//	errors.New("the account is not signed in; run: `induna login`")
//
// Whatever shows the text passes it through Commands, which adds the club's flags.
package shell

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Commands knows how to name one club on a command line.
type Commands struct {
	// Data and Config are the values of --data and --config, or empty if the flag is not needed.
	Data, Config string
	// Service is true of the installed service's club, whose commands need sudo.
	Service bool
	// Settings is the service's settings file, without which it does not start.
	Settings string
}

// Line is the whole command for some words, such as "game list", which must need no quoting or be quoted already.
func (c Commands) Line(words string) string {
	if c.Service && words == "serve" {
		if _, err := os.Stat(c.Settings); err != nil {
			return "sudo induna init"
		}
		return "sudo systemctl restart induna"
	}
	line := c.Privileged("induna " + words)
	if c.Data != "" {
		line += " --data " + Path(c.Data)
	}
	if c.Config != "" {
		line += " --config " + Path(c.Config)
	}
	return line
}

// Privileged gives any program's command the rights that it needs in the club's folder.
func (c Commands) Privileged(command string) string {
	if c.Service {
		return "sudo " + command
	}
	return command
}

// Anywhere returns commands that work from any folder, as those in a log or a letter must.
func (c Commands) Anywhere() Commands {
	c.Data = absolute(c.Data)
	c.Config = absolute(c.Config)
	return c
}

func absolute(path string) string {
	full, err := filepath.Abs(path)
	if path == "" || err != nil {
		return path
	}
	return full
}

// advised admits only words that need no quoting, so that nobody else's text can become shell syntax.
var advised = regexp.MustCompile("`induna ([a-z][\\w .-]*)`")

// Inline completes the commands in a text where they stand, for a log.
func (c Commands) Inline(text string) string {
	return advised.ReplaceAllStringFunc(text, func(command string) string {
		return "`" + c.Line(advised.FindStringSubmatch(command)[1]) + "`"
	})
}

// Display completes the commands in a text, and sets each on a line of its own.
func (c Commands) Display(text string) string {
	return c.DisplayWrapped(text, func(prose string) string { return prose })
}

// DisplayWrapped is Display with a way to lay out the prose between the commands, which are never wrapped.
func (c Commands) DisplayWrapped(text string, wrap func(prose string) string) string {
	commands := advised.FindAllStringSubmatch(text, -1)
	if commands == nil {
		return wrap(text)
	}
	var paragraphs []string
	for i, prose := range advised.Split(text, -1) {
		if i > 0 {
			prose = strings.TrimLeft(prose, ".,:; \n")
		}
		if prose != "" {
			paragraphs = append(paragraphs, wrap(strings.TrimRight(prose, " ")))
		}
		if i < len(commands) {
			paragraphs = append(paragraphs, Indent+c.Line(commands[i][1]))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// Indent sets a command off from the prose around it.
const Indent = "    "

// Advice is an error with a whole command to run, for a command that names a file and so cannot stand in backticks.
type Advice struct {
	Err     error
	Command string
}

func (a *Advice) Error() string { return a.Err.Error() }
func (a *Advice) Unwrap() error { return a.Err }

// Advise adds a command to an error whose last words lead up to it.
func Advise(err error, command string) error { return &Advice{Err: err, Command: command} }
