package message

import (
	"cmp"
	"encoding/hex"
	"mime"
	"regexp"
	"strconv"
	"strings"
)

// Mail programs often write the parameters of Content-Type and Content-Disposition against
// RFC 2045 §5.1, most of all a file's name. The library then gives none of them, so these read more.

var looseParameter = regexp.MustCompile(`([\w-]+)\s*=\s*(?:"([^"]*)"|([^;\s]+))`)

// parameters splits a field such as Content-Type into its value, in lower case, and its parameters.
func parameters(field string) (value string, params map[string]string) {
	value, params, err := mime.ParseMediaType(field)
	if err == nil {
		return value, params
	}
	params = map[string]string{}
	for _, m := range looseParameter.FindAllStringSubmatch(field, -1) {
		key := strings.ToLower(m[1])
		params[key] = cmp.Or(params[key], m[2], m[3])
	}
	return firstToken(field), params
}

// continuation is the name that Exchange, or Outlook, gives to body text that follows an attachment.
// Apple Mail puts attachments in the middle of the text, so this may be most of the letter.
var continuation = regexp.MustCompile(`(?i)^(?:ATT\d{5,}|Untitled attachment \d{5,})\.+(txt|html?)$`)

// readFileName gives a part its file name, unless that shows it to be more of the body.
func (p *part) readFileName() {
	disposition := p.field("Content-Disposition")
	name := cmp.Or(nameIn(disposition, "filename"), nameIn(p.field("Content-Type"), "name"))
	continued := continuation.FindStringSubmatch(name)
	switch {
	case continued == nil || p.multipart():
		p.fileName = name
		p.attached = name != "" || firstToken(disposition) == "attachment"
	case strings.EqualFold(continued[1], "txt"):
		p.kind = "text/plain"
	default:
		p.kind = "text/html"
	}
}

var (
	// A value with no quotes runs to the next semicolon, since some programs leave spaces in it.
	nameParameter = regexp.MustCompile(`[;\s]\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))`)
	nextParameter = regexp.MustCompile(`\s+(?:size|charset|\w+-date)=.*`)
	escapedByte   = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)
	// Any other backslash is more likely part of a Windows path than an escape.
	quotedPairs = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

// nameIn returns the file name that a field has under a key, in any of the forms that programs write.
func nameIn(field, key string) string {
	if !strings.Contains(strings.ToLower(field), key) {
		return ""
	}
	values := map[string]string{}
	for _, m := range nameParameter.FindAllStringSubmatch(field, -1) {
		unquoted := strings.Trim(nextParameter.ReplaceAllString(m[3], ""), "\" \t")
		values[strings.ToLower(m[1])] = quotedPairs.Replace(m[2]) + unquoted
	}
	name := extendedValue(values, key)
	if name == "" {
		name = values[key]
	}
	// RFC 2047 §5 forbids encoded words here, and many programs use them.
	return strings.TrimSpace(decodeWords(name))
}

// extendedValue joins the numbered pieces of a parameter, and reads them by their charset. RFC 2231 §3, §4.
func extendedValue(values map[string]string, key string) string {
	if whole, found := values[key+"*"]; found {
		values = map[string]string{key + "*0*": whole}
	}
	var charset string
	var data []byte
	for n := 0; ; n++ {
		numbered := key + "*" + strconv.Itoa(n)
		if piece, found := values[numbered]; found {
			data = append(data, piece...)
			continue
		}
		piece, found := values[numbered+"*"]
		if !found {
			return headerBytes(charset, data)
		}
		if parts := strings.SplitN(piece, "'", 3); n == 0 && len(parts) == 3 {
			charset = parts[0]
			piece = parts[2]
		}
		data = append(data, escapedByte.ReplaceAllFunc([]byte(piece), unescapeByte)...)
	}
}

func unescapeByte(escaped []byte) []byte {
	value, _ := hex.AppendDecode(nil, escaped[1:]) // The pattern admits only hexadecimal digits.
	return value
}
