package config

import (
	_ "embed"
	"fmt"
	"strings"
	"text/template"
	"unicode"
)

// Draft is a host's first answers, from which a settings file is written.
type Draft struct {
	Name, TimeZone, Master string
	// Mail is nil for the built-in post office. What it leaves out is left to the defaults.
	Mail *Mail
}

//go:embed draft.toml.tmpl
var draftTemplate string

// Text returns a commented settings file, or why that file would not load.
func (d Draft) Text() (string, error) {
	type serverPair struct{ Given, Settled Server }
	page, err := template.New("").Funcs(template.FuncMap{
		"quote": quote, "pair": func(given, complete Server) serverPair { return serverPair{given, complete} },
	}).Parse(draftTemplate)
	if err != nil {
		return "", err
	}
	// The comments show the defaults, which are found by filling in a copy.
	var complete Mail
	if d.Mail != nil {
		complete = *d.Mail
		if complete.OAuth != nil {
			complete.OAuth = new(*complete.OAuth)
		}
		if err := complete.resolve(""); err != nil {
			return "", err
		}
	}
	var text strings.Builder
	if err := page.Execute(&text, struct {
		Draft
		Settled Mail
		Preset  Preset
	}{d, complete, complete.Preset}); err != nil {
		return "", err
	}
	_, err = parse(text.String(), "")
	return text.String(), err
}

// quote writes any text as a TOML basic string, on one line.
func quote(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case !unicode.IsPrint(r):
			fmt.Fprintf(&b, `\U%08X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}
