using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

/// <summary>Puts games to a C# solution. Arguments: the problem, the class and the method.</summary>
static class TttDriver
{
    const int Offset = 16;
    const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static readonly StreamWriter Answers = new StreamWriter(Open(4, FileAccess.Write));

    static int Main(string[] arguments)
    {
        try
        {
            Serve(arguments[0] == "348", arguments[1], arguments[2]);
            return 0;
        }
        catch (Exception thrown)
        {
            Exception error = thrown is TargetInvocationException ? thrown.InnerException : thrown;
            string ours = @"\n +at .*(System\.Reflection|RuntimeMethodHandle|TttDriver|InvokeStub).*";
            Console.Error.WriteLine(Regex.Replace(error.ToString(), ours, ""));
            return 1;
        }
    }

    // With no buffer: Mono's would wait for more of a pipe than has been sent.
    static Stream Open(int descriptor, FileAccess access) =>
        new FileStream("/dev/fd/" + descriptor, FileMode.Open, access, FileShare.ReadWrite, 1);

    static void Serve(bool isDesign, string owner, string name)
    {
        Type[] parameters = isDesign ? new[] { typeof(int), typeof(int), typeof(int) } : new[] { typeof(int[][]) };
        MethodInfo method = Assembly.GetExecutingAssembly().GetTypes()
            .Where(type => ("." + type.FullName).EndsWith("." + owner))
            .Select(type => type.GetMethod(name, Any, null, parameters, null))
            .LastOrDefault(found => found != null) ?? throw new MissingMethodException(owner, name);
        Type[] size = isDesign ? new[] { typeof(int) } : Type.EmptyTypes;
        ConstructorInfo constructor = method.DeclaringType.GetConstructor(Any & ~BindingFlags.Static, null, size, null);
        if (constructor == null && !method.IsStatic)
        {
            throw new MissingMethodException(owner, ".ctor");
        }

        StreamReader games = new StreamReader(Open(3, FileAccess.Read));
        for (string line = ""; line != null; line = games.ReadLine())
        {
            if (line.Length == 0)
            {
                Console.Out.Flush();
                Answers.Write('\n');
                Answers.Flush();
                continue;
            }
            Answers.Write(isDesign ? Design(constructor, method, line) : FindWinner(constructor, method, line));
            Answers.Write('\n');
        }
    }

    static string FindWinner(ConstructorInfo constructor, MethodInfo method, string line)
    {
        int[][] moves = new int[line.Length][];
        for (int i = 0; i < moves.Length; i++)
        {
            moves[i] = new[] { (line[i] - Offset) / 3, (line[i] - Offset) % 3 };
        }
        object result = method.Invoke(constructor?.Invoke(null), new object[] { moves });
        return (result?.ToString() ?? "null").Replace("\n", "\\n");
    }

    static string Design(ConstructorInfo constructor, MethodInfo method, string line)
    {
        object board = constructor.Invoke(new object[] { line[0] - Offset });
        int player = line[1] - Offset;
        bool step = line[2] > Offset;
        for (int i = 3; i < line.Length; i += 2, player = 3 - player)
        {
            object result = method.Invoke(board, new object[] { line[i] - Offset, line[i + 1] - Offset, player });
            if (!result.Equals(0))
            {
                return result.ToString();
            }
            Answers.Write('.');
            if (step)
            {
                Answers.Flush();
            }
        }
        return "";
    }
}
