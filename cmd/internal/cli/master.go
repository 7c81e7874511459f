package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator/admin"
)

type masterCommand struct {
	Words []string `arg:"" name:"command" sep:"none" help:"A command as it would be mailed, such as: pause ulundi 10 days. \"induna master help\" lists them."`
	As    string   `placeholder:"NAME" help:"The assistant whose ruling it is; by default it is club.master's, who cannot rule on their own games."`
}

func (m masterCommand) Run(c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	// In a letter, a verb in small letters may be taken for a sentence.
	verb, rest, _ := strings.Cut(strings.Join(m.Words, " "), " ")
	lines := strings.Split(strings.ToUpper(verb)+" "+rest, "\n")
	if block := strings.TrimSuffix(strings.ToUpper(verb), ":"); slices.Contains([]string{"BROADCAST", "ANSWER", "SUBMIT", "AMEND", "EDIT"}, block) {
		lines = append(lines, "END "+block)
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, running bool) error {
		err := sendMasterCommand(endpoint, admin.MasterCommand{As: m.As, Lines: lines})
		if err == nil && !running && !strings.EqualFold(verb, "help") {
			fmt.Println("\nAny letters will be sent when induna serve is running.")
			fmt.Printf("Start it with:\n\n    %s\n", c.command("serve"))
		}
		return err
	})
}

func sendMasterCommand(endpoint control.Endpoint, command admin.MasterCommand) error {
	answer, err := control.Command(endpoint, command)
	fmt.Print(answer)
	return err
}
