package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

func init() { commands = append(commands, cacheCommand) }

func cacheCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache",
		Short: a.lang.T("Show where the cache is, and its size", "Toon waar de cache staat, en hoe groot die is"),
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			c, err := a.openCache()
			if err != nil {
				return err
			}
			size, err := c.Size()
			if err == nil {
				_, err = fmt.Fprintf(a.stdout, "%s\n%.1f MB\n", c.Dir(), float64(size)/(1<<20))
			}
			return err
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "clear",
		Aliases: []string{"clean"},
		Short:   a.lang.T("Empty the cache", "Maak de cache leeg"),
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			c, err := a.openCache()
			if err != nil {
				return err
			}
			return c.Clear()
		},
	})
	return cmd
}
