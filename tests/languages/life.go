// An allocation's life, through a client generated from /openapi.json. It prints what it saw as JSON.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"strings"
	"time"

	"example.com/scheduler/ledger"
)

func must[T any](value T, _ *http.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func oneGPU(queue string) ledger.Ask {
	ask := ledger.NewAsk()
	ask.SetQueue(queue)
	ask.SetGpus(*ledger.NewGpus())
	return *ask
}

func main() {
	config := ledger.NewConfiguration()
	config.Servers = ledger.ServerConfigurations{{URL: os.Args[1]}}
	api, cluster := ledger.NewAPIClient(config), os.Args[2]
	ctx := context.WithValue(context.Background(), ledger.ContextAccessToken, os.Getenv("GPULEDGER_TOKEN"))
	commands, seen := api.CommandsAPI, map[string]any{}

	node := ledger.NewDeclareNodeBody()
	node.SetDevices([]ledger.Device{*ledger.NewDevice("gpu0")})
	node.SetResources(map[string]int64{"disk_bytes": 1<<53 - 1})
	declared := must(commands.DeclareNode(ctx, cluster, "n1").DeclareNodeBody(*node).Execute())
	seen["disk_bytes"] = declared.Result.Resources["disk_bytes"]

	allocate := ledger.NewAllocateBody()
	allocate.SetAsk(oneGPU("root"))
	grant := must(commands.Allocate(ctx, cluster, "train").AllocateBody(*allocate).Execute()).Result
	bound := must(commands.Bind(ctx, cluster, "train").BindBody(*ledger.NewBindBody(grant.Attempt)).Execute()).Result

	_, _, err := commands.Allocate(ctx, cluster, "other").AllocateBody(*allocate).Execute()
	var refusal *ledger.GenericOpenAPIError
	if errors.As(err, &refusal) {
		seen["refusal"] = refusal.Model().(ledger.Problem).Code
	}

	released := must(commands.Release(ctx, cluster, "train").ReleaseBody(*ledger.NewReleaseBody()).Execute()).Result
	seen["devices"], seen["states"] = grant.Devices, []string{grant.State, bound.State, released.State}

	start, run := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC), ledger.NewAdopt("adopt", "old", "n1")
	run.SetAsk(oneGPU("root.old"))
	run.SetDevices([]string{"gpu0"})
	run.SetStartedAt(start)
	run.SetEndedAt(start.Add(20_000_001_001 * time.Millisecond))
	batch := ledger.NewCommands([]ledger.CommandsCommandsInner{{Adopt: run}})
	batch.SetAtomic(true)
	must(commands.RunCommands(ctx, cluster).Commands(*batch).Execute())
	seen["gpu_seconds"] = must(api.HistoryAPI.ListUsage(ctx, cluster).Queue("root.old").Execute()).Items[0].GpuSeconds

	must(api.ViewsAPI.GetState(ctx, cluster).Execute())
	seen["removed"] = must(commands.RemoveNode(ctx, cluster, "n1").Execute()).Changed
	seen["events"] = must(api.LogAPI.ListEvents(ctx, cluster).Execute()).Items
	// A later release may write a version of an event that has more fields.
	text, _ := json.Marshal(seen["events"])
	later := strings.ReplaceAll(string(text), `"data":{`, `"data":{"added_later":1,`)
	if err := json.Unmarshal([]byte(later), &[]ledger.AnyEvent{}); err != nil || later == string(text) {
		panic(err)
	}
	if err := json.NewEncoder(os.Stdout).Encode(seen); err != nil {
		panic(err)
	}
}
