package builtin

import (
	"fmt"

	"github.com/induna/induna/cmd/internal/cli"

	"github.com/induna/induna/engine/zuluwar"
)

type oddsCommand struct {
	Rifles    int   `required:"" placeholder:"N" help:"British strength points."`
	Artillery int   `placeholder:"N" help:"Artillery factors."`
	Gatlings  int   `placeholder:"N" help:"Gatling factors."`
	Zulu      []int `required:"" placeholder:"N" help:"Each ibutho's strength, such as 20,20,20."`
	Redoubt   bool  `help:"The British are in a redoubt, and the Zulus attack it."`
	Surprise  bool  `help:"The British are surprised."`
	Runs      int   `default:"20000" help:"How many times to fight the battle."`
	cli.ScenarioFlag
	JSON bool `help:"Print JSON."`
}

func (o oddsCommand) Run() error {
	scenario, err := o.Read(zuluwar.Rules{}.About())
	if err != nil {
		return err
	}
	odds, err := zuluwar.Forecast(scenario, zuluwar.Matchup{
		Weapons: zuluwar.Weapons{Rifles: o.Rifles, Artillery: o.Artillery, Gatlings: o.Gatlings},
		Zulu:    o.Zulu, Redoubt: o.Redoubt, Surprise: o.Surprise,
	}, o.Runs)
	if err != nil {
		return err
	}
	if o.JSON {
		return cli.PrintJSON(odds)
	}
	fmt.Printf(`Under the default standing orders, with --runs %d:
  British wiped out      %5.1f%%
  Zulus driven off       %5.1f%%
  Zulus wiped out        %5.1f%%
  Mean British losses    %5.1f
  Mean Zulu losses       %5.1f
`, odds.Runs, 100*odds.BritishDestroyed, 100*odds.ZulusWithdrew, 100*odds.ZulusDestroyed, odds.BritishLosses, odds.ZuluLosses)
	return nil
}
