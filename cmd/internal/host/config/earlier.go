package config

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Earlier is the settings of a file that is being replaced, by names such as "club.name".
type Earlier map[string]any

// ReadEarlier reads a settings file without checking its settings.
func ReadEarlier(path string) (Earlier, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	return flatSettings(text)
}

func flatSettings(text string) (Earlier, error) {
	var tables map[string]any
	if err := toml.Unmarshal([]byte(text), &tables); err != nil {
		return nil, explainTOMLError(err, text)
	}
	settings := Earlier{}
	settings.add("", tables)
	return settings, nil
}

func (e Earlier) add(prefix string, table map[string]any) {
	for key, value := range table {
		if inner, isTable := value.(map[string]any); isTable {
			e.add(prefix+key+".", inner)
		} else {
			e[prefix+key] = value
		}
	}
}

// Text returns a setting that is text, or else "".
func (e Earlier) Text(name string) string {
	text, _ := e[name].(string)
	return text
}

var (
	// anyAccount are the settings under [mail] that suit any account, and sameProvider those that suit another at
	// the same servers.
	anyAccount   = []string{"mail.poll", "mail.timeout"}
	sameProvider = []string{"mail.per_day", "mail.per_minute", "mail.junk_folder", "mail.ca_file"}
)

// CarryInto writes the earlier settings into a new file's text, except for those that the
// host has just given and those of an account that is gone. It names each that it leaves out.
func (e Earlier) CarryInto(text string, given []string) (merged string, leftOut []string, err error) {
	fresh, err := flatSettings(text)
	if err != nil {
		return "", nil, err
	}
	var waiting []string
	for _, name := range slices.Sorted(maps.Keys(e)) {
		_, rewritten := fresh[name]
		switch {
		case slices.Contains(given, name):
		case !strings.HasPrefix(name, "mail."):
			waiting = append(waiting, name)
		case rewritten:
		case slices.Contains(anyAccount, name), slices.Contains(sameProvider, name) && e.hasServersOf(fresh):
			waiting = append(waiting, name)
		default:
			leftOut = append(leftOut, name)
		}
	}
	// One setting may load only beside another, so those that fail get a second try.
	for range 2 {
		var failed []string
		for _, name := range waiting {
			changed := withSetting(text, name, e[name])
			if _, err := parse(changed, ""); err != nil || changed == "" {
				failed = append(failed, name)
				continue
			}
			text = changed
		}
		waiting = failed
	}
	return text, append(leftOut, waiting...), nil
}

func (e Earlier) hasServersOf(other Earlier) bool {
	for _, name := range []string{"mail.provider", "mail.imap.host", "mail.smtp.host"} {
		if !strings.EqualFold(e.Text(name), other.Text(name)) {
			return false
		}
	}
	return true
}

// withSetting changes the text of a Draft: the setting takes the place of its line or its
// commented example, or else goes first in its table. It returns "" for what can be no setting.
func withSetting(text, name string, value any) string {
	table, key, found := strings.Cut(name, ".")
	if !found {
		return ""
	}
	line := fmt.Sprintf("%s = %v", key, value)
	if words, isText := value.(string); isText {
		line = key + " = " + quote(words)
	}
	header := "\n[" + table + "]\n"
	before, rest, found := strings.Cut(text, header)
	if !found {
		return text + header + line + "\n"
	}
	body, _, _ := strings.Cut(rest, "\n\n")
	place := regexp.MustCompile(`(?m)^(# )?` + regexp.QuoteMeta(key) + ` = .*$`).FindStringIndex(body)
	if place == nil {
		return before + header + line + "\n" + rest
	}
	return before + header + rest[:place[0]] + line + rest[place[1]:]
}
