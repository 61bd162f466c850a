using Dramaturg.Tests;

if (args[0] == "transcript") Transcript.Run(args[1], args[2], args[3], args[4]);
else if (args[0] == "hosted") Hosted.Run(args[1]);
else if (args[0] == "from-memory") FromMemory.Run();
else Api.Run(args[1], args[2]);
