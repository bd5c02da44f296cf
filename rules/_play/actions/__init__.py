"""The party's own actions, by noun. Each is one `PartyAction`, which `lookup` finds by itself."""
