module workspace

go 1.26
